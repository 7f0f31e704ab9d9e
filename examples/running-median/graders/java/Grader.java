import java.io.*;

public class Grader {
  public static void main(String[] words) throws IOException {
    StreamTokenizer input = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    input.nextToken();
    // The whole input is read before the first call, so the solution finds nothing left to read.
    int[] numbers = new int[(int) input.nval];
    for (int i = 0; i < numbers.length; i++) {
      input.nextToken();
      numbers[i] = (int) input.nval;
    }
    StringBuilder output = new StringBuilder();
    for (int x : numbers) output.append(Solution.add(x)).append('\n');
    System.out.print(output);
  }
}
