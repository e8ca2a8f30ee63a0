${parent} <> coalesce(${store/published.sql}, 0)
