'select|with|insert|update|delete|create|alter|drop|grant|begin|set|declare|exec|call'
