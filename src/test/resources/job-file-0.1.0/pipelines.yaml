# Run one with: scripts/secsort run months
# A job's keys are input, beam, and the long options of `secsort sort`. See docs/job-files.md.
jobs:
  # One line a year, with its months in order.
  months:
    input: src/examples/data/months.tsv
    group-by: year
    order-by: month
    collect: month

  # A text key, and integers by value: 8 before 10.
  scores:
    input: src/examples/data/scores.tsv
    group-by: 1:text
    order-by: 2:number

  # Three columns, each row written through a template.
  readings:
    input: src/examples/data/readings.csv
    group-by: 1
    order-by: [2, 3]
    template: "({1},{2},{3})"

  # The first job on Spark. This is local Spark; under spark-submit it is that cluster.
  months-on-spark:
    input: src/examples/data/months.tsv
    group-by: year
    order-by: month
    collect: month
    runner: spark

  # The first job on Dataflow. Put in your own project and bucket.
  months-on-dataflow:
    input: gs://my-bucket/months/
    output: gs://my-bucket/years/
    group-by: year
    order-by: month
    collect: month
    runner: dataflow
    beam:
      project: my-project
      region: europe-west1
      tempLocation: gs://my-bucket/temp
