// Runs the tests. Takes the folder that tests/bindings/prepare fills, and the yard's sources.
using System;
using System.IO;
using System.Runtime.CompilerServices;

internal static class Program
{
    private static string folder;
    private static int checks, failures;

    public static string PathOf(string name) => Path.Combine(folder, name);

    public static void Equal<T>(T actual, T expected, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        checks++;
        if (Equals(actual, expected))
            return;
        Console.Error.WriteLine($"{Path.GetFileName(file)}:{line}: got {actual}, not {expected}");
        failures++;
    }

    public static T Thrown<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} was thrown.");
    }

    private static int Main(string[] arguments)
    {
        folder = arguments[0];
        Release.Run(arguments[1]);
        Games.Run();
        Debugging.Run();
        UnityComponents.Run();
        Console.WriteLine($"{checks - failures} of {checks} checks hold");
        return failures == 0 ? 0 : 1;
    }
}
