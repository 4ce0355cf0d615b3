/** What a file job is given, and what it reports. */
package dev.secsort.job;
