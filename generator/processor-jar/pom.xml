<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jtblgen</groupId>
    <artifactId>jtblgen-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>jtblgen-processor</artifactId>
  <description>The annotation processor as one jar, with all that it uses relocated.</description>

  <dependencies>
    <dependency>
      <groupId>dev.jtblgen</groupId>
      <artifactId>jtblgen-processor-core</artifactId>
      <version>${project.version}</version>
      <!-- It goes into the jar, so users must not get it as well. -->
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>jtblgen-processor</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or the last build's result would be taken as this one's input. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <relocations>
                <relocation>
                  <pattern>com.palantir.javapoet</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.javapoet</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.github.difflib</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.difflib</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>freemarker.</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.freemarker.</shadedPattern>
                </relocation>
                <relocation>
                  <rawString>true</rawString>
                  <pattern>^META-INF/versions/(\d+)/freemarker/</pattern>
                  <shadedPattern>META-INF/versions/$1/dev/jtblgen/processor/internal/shaded/freemarker/</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.jtblgen.lang</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.lang</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.jtblgen.model</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.model</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.jtblgen.emit</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.emit</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.jtblgen.outputs</pattern>
                  <shadedPattern>dev.jtblgen.processor.internal.shaded.outputs</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/*.tld</exclude>
                    <exclude>**/module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.jtblgen.processor.CommittedSourcesCommand</mainClass>
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
