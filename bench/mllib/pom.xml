<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches MLlib for bench/spark.py. It is no module of sqlgrad. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sqlgrad</groupId>
  <artifactId>sqlgrad-bench-mllib</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>4.3.0</version>
    </dependency>
  </dependencies>
</project>
