int add(int x);
