<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ampwatch</groupId>
    <artifactId>ampwatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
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

  <build>
    <plugins>
      <!-- The peer is 80 MB, so it is in no phase of the build: benchmarks/run asks for it. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>duckdb</id>
            <configuration>
              <artifact>org.duckdb:duckdb_jdbc:2.0.0.1</artifact>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
