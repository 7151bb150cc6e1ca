<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ampwatch</groupId>
    <artifactId>ampwatch</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>
  <artifactId>ampwatch-collector</artifactId>
  <description>Turns Teradata, exported files and a simulated warehouse into events.</description>

  <dependencies>
    <dependency>
      <groupId>io.ampwatch</groupId>
      <artifactId>ampwatch-transport</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.util</groupId>
      <artifactId>java-merge-sort</artifactId>
      <version>1.1.0</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ampwatch</groupId>
      <artifactId>ampwatch-rules</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
    <!-- Teradata's driver has its own licence. Only tests use it, and it is never shipped. -->
    <dependency>
      <groupId>com.teradata.jdbc</groupId>
      <artifactId>terajdbc</artifactId>
      <version>20.00.00.53</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.9.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Other modules' tests use its mocks, and Maven wants the jar even where tests are skipped. -->
              <skip>false</skip>
              <includes>
                <include>io/ampwatch/collector/teradata/*.class</include>
                <include>io/ampwatch/collector/simulator/SimulatedExports*.class</include>
                <include>META-INF/services/*</include>
                <include>dictionary.sql</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
