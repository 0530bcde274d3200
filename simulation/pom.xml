<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.muster</groupId>
    <artifactId>muster</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>simulation</artifactId>
  <description>Runs the engine of all four services on a Store, a Log and clouds in memory.</description>

  <dependencies>
    <dependency>
      <groupId>io.muster</groupId>
      <artifactId>provisioning</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The clouds' fleet keys and rules, without the libraries that their adapters need. -->
    <dependency>
      <groupId>io.muster</groupId>
      <artifactId>clouds</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The rest is for holding the store and log in memory to the real ones. -->
    <dependency>
      <groupId>io.muster</groupId>
      <artifactId>messaging</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.muster</groupId>
      <artifactId>local-stack</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.muster</groupId>
      <artifactId>local-stack</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The seeds and the planted bugs each keep one core busy for minutes. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A long run of seeds is worth the optimising compiler. -->
    <profile>
      <id>many-seeds</id>
      <activation>
        <property>
          <name>seeds</name>
        </property>
      </activation>
      <properties>
        <argLine>-XX:+UseSerialGC</argLine>
      </properties>
    </profile>
  </profiles>
</project>
