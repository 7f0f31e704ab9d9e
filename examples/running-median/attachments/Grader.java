// Run with: javac Grader.java Solution.java && java Grader
import java.util.Scanner;

public class Grader {
  public static void main(String[] words) {
    Scanner input = new Scanner(System.in);
    for (int n = input.nextInt(); n > 0; n--) System.out.println(Solution.add(input.nextInt()));
  }
}
