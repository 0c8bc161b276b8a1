<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jtblgen</groupId>
    <artifactId>jtblgen-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>jtblgen-example-msp430</artifactId>
  <description>A 16-bit, two-address machine with flags, described in .td files alone.</description>

  <dependencies>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-codegen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-processor</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.jtblgen</groupId>
              <artifactId>jtblgen-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
          <fileExtensions>
            <fileExtension>class</fileExtension>
            <fileExtension>jar</fileExtension>
            <fileExtension>td</fileExtension>
          </fileExtensions>
        </configuration>
      </plugin>
      <!-- Maven does not recompile when only a description of this module has changed. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <dependset>
                  <srcfileset dir="src/main" includes="**/*.td"/>
                  <targetfileset dir="${project.build.outputDirectory}" includes="**/*.class"
                                 erroronmissingdir="false"/>
                </dependset>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
