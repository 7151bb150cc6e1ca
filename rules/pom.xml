<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ampwatch</groupId>
    <artifactId>ampwatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>ampwatch-rules</artifactId>
  <description>Decides what to alert on. No Kafka, clock or I/O.</description>

  <dependencies>
    <dependency>
      <groupId>io.ampwatch</groupId>
      <artifactId>ampwatch-schemas</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
