/** Sizes a job, cuts its input into splits, and draws its ranges from a sample. */
package dev.secsort.internal.job.plan;
