<#--
  A target's instructions and processors as Markdown tables:

    jtblgen --template examples/templates/instructions.md.ftl td/PTX/PTX.td
-->
# ${markdown(target.name)}

## Instructions

| Name | Syntax | Encoding | Requires |
| --- | --- | --- | --- |
<#list target.instructions?filter(it -> it.syntax?trim != "") as it>
<#assign needs = it.predicates?map(each -> each.record.isAnonymous?then(each.condition, each.name))>
| ${markdown(it.name)} | ${markdown(it.syntax)} | ${markdown((it.encoding.layout)!"")} | ${markdown(needs?join(", "))} |
</#list>

## Processors

| Name | Features |
| --- | --- |
<#list target.processors as it>
| ${markdown(it.name)} | ${markdown(it.features?map(feature -> feature.key)?join(", "))} |
</#list>
