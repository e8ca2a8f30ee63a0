regexp_replace(regexp_replace(regexp_replace(${value}, '^\((.*)\)$|^−(.*)|^(.*\d)-$', '-\1\2\3'),
  '(\d)[ ''’\x{A0}\x{202F}](\d{3})', '\1\2', 'g'), ' ?[$€£¥%] ?|[\x{A0}\x{202F}]', '', 'g')
