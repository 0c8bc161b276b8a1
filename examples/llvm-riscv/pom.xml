<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jtblgen</groupId>
    <artifactId>jtblgen-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>jtblgen-example-llvm-riscv</artifactId>
  <description>An assembler and a disassembler for RISC-V, from LLVM's description.</description>

  <properties>
    <llvm.version>19</llvm.version>
    <other.hooks>**/Llvm21.java</other.hooks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-mc</artifactId>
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
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-tools</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>llvm-riscv</finalName>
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
              <compilerArgs combine.children="append">
                <arg>-Ajtblgen.include=${env.LLVM_SOURCE}/lib/Target/RISCV${path.separator}${env.LLVM_SOURCE}/include</arg>
                <!-- LLVM's files are not ours to mend. -->
                <arg>-Ajtblgen.nowarn=hidden-let</arg>
              </compilerArgs>
              <excludes>
                <exclude>${other.hooks}</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>dev.jtblgen</groupId>
        <artifactId>jtblgen-maven-plugin</artifactId>
        <executions>
          <!-- What is generated from LLVM's files is not committed. -->
          <execution>
            <id>check</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <llvm.version>${llvm.version}</llvm.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- The tests load the jar. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Nothing is compiled, and the tests say why they are skipped. -->
    <profile>
      <id>without-llvm</id>
      <activation>
        <property>
          <name>!env.LLVM_SOURCE</name>
        </property>
      </activation>
      <properties>
        <maven.main.skip>true</maven.main.skip>
      </properties>
    </profile>
    <profile>
      <id>later-llvm</id>
      <activation>
        <file>
          <exists>${env.LLVM_SOURCE}/lib/Target/RISCV/RISCVInstrInfoXqci.td</exists>
        </file>
      </activation>
      <properties>
        <llvm.version>21</llvm.version>
        <other.hooks>**/Llvm19.java</other.hooks>
      </properties>
    </profile>
  </profiles>
</project>
