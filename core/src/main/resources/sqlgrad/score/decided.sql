-- Each scored row with the class that is predicted for it. Its score is the log-odds of the positive class.
SELECT scored.*, CASE WHEN ${threshold_class} IS NULL THEN best
                      WHEN score >= ln(CASE WHEN ${threshold_class} IS NOT NULL THEN ${threshold} / (1 - ${threshold}) END) THEN ${threshold_class} ELSE 1 - ${threshold_class} END AS decided
FROM (
  ${scores}
) AS scored
