public class Solution {
  static int add(int x) {
    return x;
  }
}
