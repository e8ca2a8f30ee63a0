-- The plan names every table that a query scans, once its views and macros are expanded.
SELECT list_contains(json_serialize_plan(${query}, optimize := FALSE) ->> '$..qualified_name.path',
                     to_json([${catalog}, ${home}, ${name}])::VARCHAR) AS reads
