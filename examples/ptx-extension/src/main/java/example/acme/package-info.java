/** An extension of PTX that is all in its description. Depends on ptx. */
package example.acme;
