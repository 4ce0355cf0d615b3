package dev.secsort.benchmark;

import java.io.Serializable;
import java.util.Comparator;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Spark's sortByKey with a composite key, on lines of a word and an integer: {@code IN OUT}. */
public final class SparkSortByKey {
  private SparkSortByKey() {}

  /** Serializable, as Spark needs. */
  public static final class Order implements Comparator<Tuple2<String, Integer>>, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(Tuple2<String, Integer> left, Tuple2<String, Integer> right) {
      int order = left._1().compareTo(right._1());
      return order != 0 ? order : Integer.compare(left._2(), right._2());
    }
  }

  public static void main(String[] args) {
    SparkConf settings =
        new SparkConf()
            .setMaster("local[2]")
            .setAppName("sortByKey")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    try (JavaSparkContext spark = new JavaSparkContext(settings)) {
      spark
          .textFile(args[0])
          .mapToPair(
              line -> {
                int tab = line.indexOf('\t');
                return new Tuple2<>(
                    new Tuple2<>(line.substring(0, tab), Integer.valueOf(line.substring(tab + 1))),
                    true);
              })
          .sortByKey(new Order())
          .map(pair -> pair._1()._1() + "\t" + pair._1()._2())
          .saveAsTextFile(args[1]);
    }
  }
}
