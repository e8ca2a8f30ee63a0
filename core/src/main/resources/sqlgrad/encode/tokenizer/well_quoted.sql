-- A backslash escapes a quote, as in MySQL, only where this standard reading fails.
'^(?:[^''"\\]|(?:''(?:''''|[^''])*''|"(?:""|[^"])*")(?:[^\w''"]|$))*$'
