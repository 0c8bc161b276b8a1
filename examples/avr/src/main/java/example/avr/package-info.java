/** The ATmega2560, a target that is all in its description. Depends on mc. */
package example.avr;
