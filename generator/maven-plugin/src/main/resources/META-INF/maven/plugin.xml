<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <name>jtblgen</name>
  <groupId>@project.groupId@</groupId>
  <artifactId>@project.artifactId@</artifactId>
  <version>@project.version@</version>
  <goalPrefix>jtblgen</goalPrefix>
  <mojos>
    <mojo>
      <goal>refresh</goal>
      <description>Makes the compiler run if a description or template has changed.</description>
      <implementation>dev.jtblgen.maven.internal.RefreshMojo</implementation>
      <phase>process-resources</phase>
      <requiresDependencyResolution>compile</requiresDependencyResolution>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>classes</name>
          <type>java.io.File</type>
          <editable>false</editable>
          <description>The class output.</description>
        </parameter>
        <parameter>
          <name>jar</name>
          <type>java.io.File</type>
          <editable>false</editable>
          <description>The jar made of the class output.</description>
        </parameter>
        <parameter>
          <name>classPath</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The class path.</description>
        </parameter>
        <parameter>
          <name>sourceRoots</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The source folders.</description>
        </parameter>
        <parameter>
          <name>resources</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The resource folders.</description>
        </parameter>
        <parameter>
          <name>plugins</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The build's plugins.</description>
        </parameter>
      </parameters>
      <configuration>
        <classes default-value="${project.build.outputDirectory}"/>
        <jar default-value="${project.build.directory}/${project.build.finalName}.jar"/>
        <classPath default-value="${project.compileClasspathElements}"/>
        <sourceRoots default-value="${project.compileSourceRoots}"/>
        <resources default-value="${project.resources}"/>
        <plugins default-value="${project.build.plugins}"/>
      </configuration>
      <requirements>
        <requirement>
          <role>org.sonatype.plexus.build.incremental.BuildContext</role>
          <field-name>buildContext</field-name>
        </requirement>
      </requirements>
    </mojo>
    <mojo>
      <goal>refresh-tests</goal>
      <description>The same as refresh, for a target among the tests.</description>
      <implementation>dev.jtblgen.maven.internal.RefreshMojo</implementation>
      <phase>process-test-resources</phase>
      <requiresDependencyResolution>test</requiresDependencyResolution>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>classes</name>
          <type>java.io.File</type>
          <editable>false</editable>
          <description>The class output.</description>
        </parameter>
        <parameter>
          <name>jar</name>
          <type>java.io.File</type>
          <editable>false</editable>
          <description>The jar made of the class output.</description>
        </parameter>
        <parameter>
          <name>classPath</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The class path.</description>
        </parameter>
        <parameter>
          <name>sourceRoots</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The source folders.</description>
        </parameter>
        <parameter>
          <name>resources</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The resource folders.</description>
        </parameter>
        <parameter>
          <name>plugins</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>The build's plugins.</description>
        </parameter>
      </parameters>
      <configuration>
        <classes default-value="${project.build.testOutputDirectory}"/>
        <jar default-value="${project.build.directory}/${project.build.finalName}-tests.jar"/>
        <classPath default-value="${project.testClasspathElements}"/>
        <sourceRoots default-value="${project.testCompileSourceRoots}"/>
        <resources default-value="${project.testResources}"/>
        <plugins default-value="${project.build.plugins}"/>
      </configuration>
      <requirements>
        <requirement>
          <role>org.sonatype.plexus.build.incremental.BuildContext</role>
          <field-name>buildContext</field-name>
        </requirement>
      </requirements>
    </mojo>
    <mojo>
      <goal>check</goal>
      <description>Fails if the committed copy of the generated sources is stale.</description>
      <implementation>dev.jtblgen.maven.internal.CheckMojo</implementation>
      <phase>verify</phase>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>generatedSources</name>
          <type>java.io.File</type>
          <description>Where javac puts generated sources.</description>
        </parameter>
        <parameter>
          <name>committedSources</name>
          <type>java.io.File</type>
          <description>Where the committed copy is.</description>
        </parameter>
        <parameter>
          <name>updateCommand</name>
          <type>java.lang.String</type>
          <description>What the failure tells the reader to run.</description>
        </parameter>
      </parameters>
      <configuration>
        <generatedSources default-value="${project.build.directory}/generated-sources/annotations"/>
        <committedSources default-value="${project.basedir}/generated"/>
        <updateCommand default-value="mvn compile jtblgen:update"/>
      </configuration>
    </mojo>
    <mojo>
      <goal>update</goal>
      <description>Updates the committed copy of the generated sources.</description>
      <implementation>dev.jtblgen.maven.internal.UpdateMojo</implementation>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>generatedSources</name>
          <type>java.io.File</type>
          <description>Where javac puts generated sources.</description>
        </parameter>
        <parameter>
          <name>committedSources</name>
          <type>java.io.File</type>
          <description>Where the committed copy is.</description>
        </parameter>
        <parameter>
          <name>goals</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>What Maven was asked to run.</description>
        </parameter>
      </parameters>
      <configuration>
        <generatedSources default-value="${project.build.directory}/generated-sources/annotations"/>
        <committedSources default-value="${project.basedir}/generated"/>
        <goals default-value="${session.goals}"/>
      </configuration>
    </mojo>
  </mojos>
</plugin>
