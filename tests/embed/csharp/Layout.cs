// Holds the binding to beckon.h. Reads the preprocessed header, fails if the binding lacks any of it, and writes C
// that compiles only if each size, offset, constant and function is as the binding has it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Beckon;

internal static class Layout
{
    private static readonly Dictionary<Type, string> ConstantPrefixes = new Dictionary<Type, string>
    {
        [typeof(Result)] = "BK_ERROR_", [typeof(ValueKind)] = "BK_", [typeof(Outcome)] = "BK_",
        [typeof(Tile)] = "BK_TILE_", [typeof(Phase)] = "BK_PHASE_", [typeof(TaskKind)] = "BK_TASK_",
        [typeof(EventKind)] = "BK_EVENT_", [typeof(PropertyKind)] = "BK_PROPERTY_",
    };

    private static readonly Dictionary<Type, string> Scalars = new Dictionary<Type, string>
    {
        [typeof(int)] = "int32_t", [typeof(uint)] = "uint32_t", [typeof(ulong)] = "uint64_t",
        [typeof(double)] = "double", [typeof(UIntPtr)] = "size_t", [typeof(byte)] = "char", [typeof(void)] = "void",
    };

    // A managed game gives no memory hook.
    private static readonly HashSet<string> Covered = new HashSet<string> { "BkAllocator" };

    private static int Main()
    {
        Console.WriteLine("#include <beckon/beckon.h>");
        foreach (Type type in typeof(World).Assembly.GetTypes().Where(IsShared))
            WriteStruct(type);
        foreach (var pair in ConstantPrefixes)
            WriteConstants(pair.Key, pair.Value);
        foreach (MethodInfo function in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static))
            WriteFunction(function);

        const string declared = @"\bbk_\w+(?=\()|\bBK_\w+(?=\s*=)|(?<=struct )Bk\w+(?= \{)";
        string[] missing = Regex.Matches(Console.In.ReadToEnd(), declared).Cast<Match>()
            .Select(match => match.Value).Except(Covered).ToArray();
        foreach (string name in missing)
            Console.Error.WriteLine($"The C# binding lacks {name}.");
        return missing.Length == 0 ? 0 : 1;
    }

    private static bool IsShared(Type type) =>
        type == typeof(Vector) || type == typeof(Move) || type.IsValueType && type.Name.StartsWith("Bk");

    private static string SnakeCase(string name) => Regex.Replace(name, "(?<=[a-z])(?=[A-Z])", "_");

    private static void Assert(string condition) => Console.WriteLine($"_Static_assert({condition}, \"\");");

    private static string CType(Type type)
    {
        if (type.IsByRef || type.IsArray)
            return CType(type.GetElementType()) + " *";
        if (type.IsEnum)
            return CType(Enum.GetUnderlyingType(type));
        if (IsShared(type))
            return type.Name.StartsWith("Bk") ? type.Name : "Bk" + type.Name;
        if (type.IsSubclassOf(typeof(SafeHandle)))
            return $"Bk{type.Name.Replace("Handle", "")} *";
        return type == typeof(IntPtr) ? "void *" : Scalars[type];
    }

    // The classes tell integers, reals, pointers and structs apart.
    private static void AssertAlike(string expression, Type type)
    {
        Assert($"sizeof({expression}) == sizeof({CType(type)})");
        Assert($"__builtin_classify_type({expression}) == __builtin_classify_type(*({CType(type)} *)0)");
    }

    private static void WriteStruct(Type type)
    {
        string name = CType(type);
        Covered.Add(name);
        Assert($"sizeof({name}) == {Marshal.SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields())
        {
            string member = SnakeCase(field.Name).ToLowerInvariant();
            Assert($"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}");
            AssertAlike($"(({name} *)0)->{member}", field.FieldType);
        }
    }

    private static void WriteConstants(Type type, string prefix)
    {
        foreach (object value in Enum.GetValues(type))
        {
            string name = Result.Ok.Equals(value) ? "BK_OK" : prefix + SnakeCase(value.ToString()).ToUpperInvariant();
            Covered.Add(name);
            Assert($"{name} == {Convert.ToInt64(value)}");
        }
    }

    // A call with the binding's own types, which -Wconversion and the pointer warnings then judge.
    private static void WriteFunction(MethodInfo function)
    {
        ParameterInfo[] parameters = function.GetParameters();
        string declarations = string.Join(", ", parameters.Select(p => $"{CType(p.ParameterType)} {p.Name}"));
        string call = $"{function.Name}({string.Join(", ", parameters.Select(p => p.Name))})";
        Covered.Add(function.Name);
        Console.WriteLine($"void call_{function.Name}({declarations}) {{ {call};");
        if (function.ReturnType != typeof(void))
            AssertAlike(call, function.ReturnType);
        Console.WriteLine("}");
    }
}
