/** The command line: commands, job files and progress. It is no API. */
package dev.secsort.cli;
