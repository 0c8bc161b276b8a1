<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.jtblgen.examples</groupId>
  <artifactId>jtblgen-example-stack-machine</artifactId>
  <version>2.0.0</version>
  <description>A stack machine, whose back end is a description and some Java.</description>

  <properties>
    <jtblgen.version>2.0.0</jtblgen.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.jtblgen</groupId>
        <artifactId>jtblgen-bom</artifactId>
        <version>${jtblgen.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-codegen</artifactId>
    </dependency>
    <!-- This is only so that a build of all jtblgen makes the processor first. -->
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.truth</groupId>
      <artifactId>truth</artifactId>
      <version>1.4.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.jtblgen</groupId>
              <artifactId>jtblgen-processor</artifactId>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <groupId>dev.jtblgen</groupId>
        <artifactId>jtblgen-maven-plugin</artifactId>
        <version>${jtblgen.version}</version>
        <executions>
          <execution>
            <id>refresh</id>
            <phase>process-resources</phase>
            <goals><goal>refresh</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
