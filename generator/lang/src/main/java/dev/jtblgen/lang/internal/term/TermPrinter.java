package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import java.util.IdentityHashMap;

/** Prints terms and records in the form of {@code llvm-tblgen --print-records}. */
public final class TermPrinter {
  private final TextSink out;
  private final IdentityHashMap<Type, String> typeNames = new IdentityHashMap<>(1);

  public TermPrinter(TextSink out) {
    this.out = out;
  }

  /** Prints a record without the word {@code class} or {@code def}. */
  public void print(Entity record) {
    out.add(record.name);
    if (record.isClass() && !record.template().parameters.isEmpty()) {
      String separator = "<";
      for (Template.Parameter parameter : record.template().parameters) {
        out.add(separator);
        declaration(parameter.variable.type(), parameter.variable.name, parameter.fallback);
        separator = ", ";
      }
      out.add('>');
    }
    out.add(record.ancestry.isEmpty() ? " {" : " {\t//");
    for (Entity superclass : record.ancestry.superclasses()) {
      out.add(' ').add(superclass.name);
    }
    out.add('\n');
    fields(record, true);
    fields(record, false);
    out.add("}\n");
  }

  private void fields(Entity record, boolean withKeyword) {
    for (int i = 0; i < record.layout.size(); i++) {
      Layout.Slot slot = record.layout.slot(i);
      if (slot.hasFieldKeyword() == withKeyword) {
        out.add(withKeyword ? "  field " : "  ");
        declaration(slot.type(), slot.name(), record.values[i]);
        out.add(";\n");
      }
    }
  }

  private void declaration(Type type, Symbol name, Term value) {
    String typeName = typeNames.get(type);
    if (typeName == null) {
      typeName = type.toString();
      typeNames.put(type, typeName);
    }
    out.add(value instanceof StringTerm text && text.isCode ? "code" : typeName);
    out.add(' ').add(name.text).add(" = ");
    print(value);
  }

  public void print(Term term) {
    if (term instanceof BitTerm bit) {
      out.add(bit.isSet ? '1' : '0');
    } else if (term instanceof UnsetTerm) {
      out.add('?');
    } else if (term instanceof IntTerm number) {
      out.add(number.value);
    } else if (term instanceof StringTerm text) {
      out.add(text.isCode ? "[{" : "\"").add(text.bytes).add(text.isCode ? "}]" : "\"");
    } else if (term instanceof DefTerm reference) {
      out.add(reference.def.name);
    } else if (term instanceof Variable variable) {
      out.add(variable.name.text);
    } else if (term instanceof BitOf bit) {
      print(bit.source);
      out.add('{').add(bit.index).add('}');
    } else if (term instanceof BitsTerm bits) {
      out.add("{ ");
      for (int i = bits.width - 1; i >= 0; i--) {
        print(bits.bit(i));
        out.add(i > 0 ? ", " : "");
      }
      out.add(" }");
    } else if (term instanceof ListTerm list) {
      out.add('[');
      separated(list.parts, 0, list.parts.length);
      out.add(']');
    } else if (term instanceof DagTerm dag) {
      dag(dag);
    } else if (term instanceof FieldOf access) {
      print(access.parts[0]);
      out.add('.').add(access.field.text);
    } else if (term instanceof ClassCall call) {
      call(call);
    } else {
      operation((Operation) term);
    }
  }

  private void separated(Term[] terms, int from, int to) {
    for (int i = from; i < to; i++) {
      out.add(i > from ? ", " : "");
      print(terms[i]);
    }
  }

  private void dag(DagTerm dag) {
    for (int i = 0; i < dag.parts.length; i++) {
      out.add(i == 0 ? "(" : i == 1 ? " " : ", ");
      print(dag.parts[i]);
      String name = dag.names[i];
      if (name != null) {
        out.add(":$").add(name);
      }
    }
    out.add(')');
  }

  private void call(ClassCall call) {
    out.add(call.target.name).add('<');
    for (int i = 0; i < call.parts.length; i++) {
      out.add(i > 0 ? ", " : "");
      int position = call.positions[i];
      if (position >= 0) {
        out.add(position);
      } else {
        out.add('"')
            .add(call.target.template().parameters.get(~position).variable.name.text)
            .add('"');
      }
      out.add(": ");
      print(call.parts[i]);
    }
    out.add('>');
  }

  private void operation(Operation operation) {
    Operator operator = operation.operator();
    Term[] operands = operation.parts;
    if (!operator.isBang()) {
      print(operands[0]);
      out.add(operator == Operator.INTERVAL ? "..." : "[");
      print(operands[1]);
      out.add(operator == Operator.INTERVAL ? "" : "]");
      return;
    }
    out.add(operator.spelling);
    if (operator.needsType()) {
      out.add('<').add(operation.head.subject().toString()).add('>');
    }
    out.add('(');
    int beforeVariables = operator == Operator.FOLDL ? 2 : 0;
    for (int i = 0; i < operands.length; i++) {
      out.add(i == 0 ? "" : operator == Operator.COND && i % 2 == 1 ? ": " : ", ");
      if (i == beforeVariables) {
        for (Symbol variable : operation.head.bound()) {
          out.add(variable.text).add(", ");
        }
      }
      print(operands[i]);
    }
    out.add(')');
  }
}
