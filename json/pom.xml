<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>weir</groupId>
    <artifactId>weir</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>json</artifactId>
  <description>The JSON that the HTTP API serves and the commands print.</description>

  <dependencies>
    <dependency>
      <groupId>weir</groupId>
      <artifactId>monitor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>weir</groupId>
      <artifactId>fabric</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.microprofile.openapi</groupId>
      <artifactId>microprofile-openapi-api</artifactId>
    </dependency>
  </dependencies>
</project>
