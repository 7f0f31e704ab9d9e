package ojpack;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Starts the class that its first argument names. `java` itself would exit with 0 after a thread has crashed. */
public final class Start implements Thread.UncaughtExceptionHandler {
  /** Made beforehand, since a full heap leaves no room for it. */
  private final byte[] outOfMemory = "java.lang.OutOfMemoryError\n".getBytes();

  @Override
  public void uncaughtException(Thread thread, Throwable error) {
    boolean isHarmless = thread.isDaemon() && !(error instanceof VirtualMachineError);
    try {
      if (error instanceof OutOfMemoryError) System.err.write(outOfMemory, 0, outOfMemory.length);
      System.err.print("Exception in thread \"");
      System.err.print(thread.getName());
      System.err.print("\" ");
      error.printStackTrace();
      System.out.flush();
    } finally {
      if (!isHarmless) Runtime.getRuntime().halt(1);
    }
  }

  public static void main(String[] words) throws Throwable {
    Start handler = new Start();
    Thread.setDefaultUncaughtExceptionHandler(handler);
    // Loads the classes that the handler needs while there is room for them.
    Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    Class.forName("java.lang.Shutdown");
    Class.forName("java.lang.VirtualMachineError");
    Class.forName("java.lang.OutOfMemoryError");

    Class<?> program = Class.forName(words[0]);
    Method main = findMain(program);
    main.setAccessible(true);
    Object[] arguments = {Arrays.copyOfRange(words, 1, words.length)};
    try {
      Object instance = Modifier.isStatic(main.getModifiers()) ? null : create(program);
      main.invoke(instance, Arrays.copyOf(arguments, main.getParameterCount()));
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }

  /** Since Java 25 it need not be static, or take arguments. */
  private static Method findMain(Class<?> program) throws NoSuchMethodException {
    try {
      return program.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException absent) {
      return program.getDeclaredMethod("main");
    }
  }

  private static Object create(Class<?> program) throws ReflectiveOperationException {
    Constructor<?> constructor = program.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }
}
