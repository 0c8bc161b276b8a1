/** MSP430, a target that is all in its description. Depends on mc. */
package example.msp430;
