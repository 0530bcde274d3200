<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.muster</groupId>
    <artifactId>muster</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>provisioning</artifactId>
  <description>The steps that make, observe and delete instances, in plain Java over a Cloud.</description>

  <dependencies>
    <dependency>
      <groupId>io.muster</groupId>
      <artifactId>engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
