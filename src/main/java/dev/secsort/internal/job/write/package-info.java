/** Checks the accounts, joins the pieces of output into files, and publishes those. */
package dev.secsort.internal.job.write;
