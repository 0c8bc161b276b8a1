/** ARMv7-A, a target that is all in its description. Depends on mc. */
package example.arm;
