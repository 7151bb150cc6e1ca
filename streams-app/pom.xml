<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ampwatch</groupId>
    <artifactId>ampwatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>ampwatch-streams-app</artifactId>
  <description>The Kafka Streams topology around the rules, and its metrics.</description>

  <dependencies>
    <dependency>
      <groupId>io.ampwatch</groupId>
      <artifactId>ampwatch-rules</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.ampwatch</groupId>
      <artifactId>ampwatch-transport</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams-test-utils</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
