/** What is generated from the base library, and so is the same for every target. */
package dev.jtblgen.mc.generated;
