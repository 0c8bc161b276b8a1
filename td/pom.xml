<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jtblgen</groupId>
    <artifactId>jtblgen-parent</artifactId>
    <version>2.0.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>jtblgen-td</artifactId>
  <description>The base library and the PTX and AMDIL descriptions, as resources.</description>

  <properties>
    <prepared-javadoc.phase>package</prepared-javadoc.phase>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <build>
    <resources>
      <resource>
        <directory>${project.basedir}</directory>
        <targetPath>dev/jtblgen/td</targetPath>
        <includes>
          <include>**/*.td</include>
        </includes>
        <excludes>
          <exclude>target/**</exclude>
        </excludes>
      </resource>
    </resources>
    <plugins>
      <!-- It removes the copy of a deleted description. -->
      <plugin>
        <groupId>dev.jtblgen</groupId>
        <artifactId>jtblgen-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
