/** Makes users' values and the system's errors fit to print. */
package dev.secsort.internal.message;
