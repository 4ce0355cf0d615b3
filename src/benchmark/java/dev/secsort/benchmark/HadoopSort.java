package dev.secsort.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Local MapReduce with a composite Writable key, on lines of a word and an integer: {@code IN OUT}.
 */
public final class HadoopSort {
  private HadoopSort() {}

  /** The word, then the integer. */
  public static final class Pair implements WritableComparable<Pair> {
    private final Text word = new Text();
    private int number;

    @Override
    public void write(DataOutput out) throws IOException {
      word.write(out);
      out.writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      word.readFields(in);
      number = in.readInt();
    }

    @Override
    public int compareTo(Pair other) {
      int order = word.compareTo(other.word);
      return order != 0 ? order : Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
      return word + "\t" + number;
    }
  }

  /** Compares without deserializing, as a tuned job would. */
  public static final class RawOrder extends WritableComparator {
    public RawOrder() {
      super(Pair.class);
    }

    @Override
    public int compare(
        byte[] left, int at, int length, byte[] right, int rightAt, int rightLength) {
      int leftEnd = at + length - Integer.BYTES;
      int rightEnd = rightAt + rightLength - Integer.BYTES;
      int order =
          Arrays.compareUnsigned(
              left,
              at + WritableUtils.decodeVIntSize(left[at]),
              leftEnd,
              right,
              rightAt + WritableUtils.decodeVIntSize(right[rightAt]),
              rightEnd);
      return order != 0 ? order : Integer.compare(readInt(left, leftEnd), readInt(right, rightEnd));
    }
  }

  /** Makes each line a key. */
  public static final class Parse extends Mapper<LongWritable, Text, Pair, NullWritable> {
    private final Pair pair = new Pair();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      int tab = line.find("\t");
      pair.word.set(line.getBytes(), 0, tab);
      pair.number =
          Integer.parseInt(new String(line.getBytes(), tab + 1, line.getLength() - tab - 1, UTF_8));
      context.write(pair, NullWritable.get());
    }
  }

  public static void main(String[] args) throws Exception {
    Configuration settings = new Configuration();
    settings.setInt(
        "mapreduce.local.map.tasks.maximum", Runtime.getRuntime().availableProcessors());
    settings.setInt("mapreduce.client.completion.pollinterval", 50);
    settings.set("hadoop.tmp.dir", args[1] + ".tmp");
    Job job = Job.getInstance(settings);
    job.setMapperClass(Parse.class);
    job.setSortComparatorClass(RawOrder.class);
    job.setOutputKeyClass(Pair.class);
    job.setOutputValueClass(NullWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
