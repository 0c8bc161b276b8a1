<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jtblgen</groupId>
    <artifactId>jtblgen-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>jtblgen-examples-lint</artifactId>
  <description>Runs this project's lint on the examples, whose own builds are a user's and have none.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-tools</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-processor-core</artifactId>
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
              <artifactId>jtblgen-processor-core</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/saxpy/src/main/java</root>
                <root>${project.basedir}/rv32/src/main/java</root>
                <root>${project.basedir}/msp430/src/main/java</root>
                <root>${project.basedir}/arm/src/main/java</root>
                <root>${project.basedir}/powerpc/src/main/java</root>
                <root>${project.basedir}/avr/src/main/java</root>
                <root>${project.basedir}/ptx-extension/src/main/java</root>
                <root>${project.basedir}/stack-machine/src/main/java</root>
              </compileSourceRoots>
              <compilerArgs combine.children="append">
                <arg>-Ajtblgen.include=${project.basedir}/rv32/src/main/resources${path.separator}${project.basedir}/msp430/src/main/resources${path.separator}${project.basedir}/arm/src/main/resources${path.separator}${project.basedir}/powerpc/src/main/resources${path.separator}${project.basedir}/avr/src/main/resources${path.separator}${project.basedir}/ptx-extension/src/main/resources${path.separator}${project.basedir}/stack-machine/src/main/resources</arg>
                <!-- These classes are only linted, and never run. -->
                <arg>-Ajtblgen.nomavencheck</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/saxpy/src/test/java</root>
                <root>${project.basedir}/rv32/src/test/java</root>
                <root>${project.basedir}/msp430/src/test/java</root>
                <root>${project.basedir}/arm/src/test/java</root>
                <root>${project.basedir}/powerpc/src/test/java</root>
                <root>${project.basedir}/avr/src/test/java</root>
                <root>${project.basedir}/ptx-extension/src/test/java</root>
                <root>${project.basedir}/stack-machine/src/test/java</root>
                <root>${project.basedir}/llvm-riscv/src/test/java</root>
                <root>${project.basedir}/llvm-loongarch/src/test/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>with-llvm</id>
      <activation>
        <property>
          <name>env.LLVM_SOURCE</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <!-- Apart from the others, for which LLVM's Target.td would hide ours. -->
              <execution>
                <id>llvm</id>
                <goals><goal>compile</goal></goals>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/llvm-riscv/src/main/java</root>
                    <root>${project.basedir}/llvm-loongarch/src/main/java</root>
                  </compileSourceRoots>
                  <excludes>
                    <exclude>**/Llvm21.java</exclude>
                  </excludes>
                  <outputDirectory>${project.build.directory}/llvm-classes</outputDirectory>
                  <generatedSourcesDirectory>${project.build.directory}/generated-llvm-sources</generatedSourcesDirectory>
                  <compilerArgs combine.children="append">
                    <arg>-Xlint:all,-processing</arg>
                    <arg>${errorprone} ${nullaway}</arg>
                    <arg>-Ajtblgen.include=${env.LLVM_SOURCE}/lib/Target/RISCV${path.separator}${env.LLVM_SOURCE}/lib/Target/LoongArch${path.separator}${env.LLVM_SOURCE}/include</arg>
                    <!-- These classes are only linted, and never run. -->
                    <arg>-Ajtblgen.nomavencheck</arg>
                    <arg>-Ajtblgen.nowarn=hidden-let</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
