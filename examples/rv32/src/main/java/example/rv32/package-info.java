/** RV32IM, a target that is all in its description. Depends on mc. */
package example.rv32;
