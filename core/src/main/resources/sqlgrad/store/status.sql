CASE WHEN state = 'published' THEN 'ready' WHEN state = 'previous' THEN 'previous' WHEN model IN (${in_training}) THEN 'training' ELSE 'interrupted' END
