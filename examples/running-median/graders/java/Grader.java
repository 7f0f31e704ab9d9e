import java.io.*;

public class Grader {
  public static void main(String[] words) throws IOException {
    StreamTokenizer input = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    input.nextToken();
    // All is read before the first call, so a solution that reads on finds nothing.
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
