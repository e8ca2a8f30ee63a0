-- To number the rows would take one machine.
hash(monotonically_increasing_id())
