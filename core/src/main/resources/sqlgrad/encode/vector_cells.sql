SELECT ${feature} AS feature, split, ${cell} AS content FROM ${records} AS records
