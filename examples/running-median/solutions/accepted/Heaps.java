import java.util.PriorityQueue;

class Solution {
  static PriorityQueue<Integer> low = new PriorityQueue<>(), high = new PriorityQueue<>();

  static int add(int x) {
    low.add(-x);
    high.add(-low.poll());
    if (high.size() > low.size()) low.add(-high.poll());
    return -low.peek();
  }
}
