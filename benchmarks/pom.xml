<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ampwatch</groupId>
    <artifactId>ampwatch</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ampwatch-benchmarks</artifactId>
  <description>Measures the packaged product from outside, on simulated data.</description>

  <dependencies>
    <dependency>
      <groupId>io.ampwatch</groupId>
      <artifactId>ampwatch-collector</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
