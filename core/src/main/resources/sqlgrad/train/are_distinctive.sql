-- One or two codes are often equal by chance, and every value of theirs must reach training.
EXISTS (SELECT 1 FROM ${sample_cells} AS cells WHERE x <> floor(x) OR t LIKE '% % %' OR length(t) > 20)
