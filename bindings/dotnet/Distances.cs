// Carries a game's distance function across to C, where no exception may pass.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Beckon;

/// <summary>The length of an agent's walk; negative if there is no path. It may give up beyond cutoff.</summary>
public delegate double DistanceFunction(ObjectId agent, Vector from, Vector to, double cutoff);

/// <summary>As a DistanceFunction, for each of several points.</summary>
public delegate void DistancesFunction(
    ObjectId agent, Vector from, ReadOnlySpan<Vector> points, double cutoff, Span<double> distances);

internal sealed unsafe class Distances
{
    // Ahead-of-time compilers can only pass a static method to C, so the instance travels as `user`.
    private static readonly Callback Entry = Measure;

    private readonly DistancesFunction batch;
    private readonly DistanceFunction single;
    private GCHandle self;
    private ExceptionDispatchInfo caught;

    public Distances(in WorldOptions options, ref BkWorldDef def)
    {
        batch = options.Distances;
        single = options.Distance;
        self = GCHandle.Alloc(this, GCHandleType.Weak); // the World keeps it alive
        def.distance = Marshal.GetFunctionPointerForDelegate(Entry);
        def.user = (void*)GCHandle.ToIntPtr(self);
    }

    ~Distances()
    {
        self.Free();
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void Callback(
        IntPtr user, ObjectId agent, Vector* origin, Vector* points, uint count, double cutoff, double* distances);

    /// <summary>Once C has returned: what the function threw. Those points counted as unreachable.</summary>
    public void ThrowWhatItCaught()
    {
        if (caught != null)
            Interlocked.Exchange(ref caught, null)?.Throw();
    }

    [MonoPInvokeCallback(typeof(Callback))]
    private static void Measure(
        IntPtr user, ObjectId agent, Vector* origin, Vector* points, uint count, double cutoff, double* distances)
    {
        var owner = (Distances)GCHandle.FromIntPtr(user).Target;
        var answers = new Span<double>(distances, (int)count);
        answers.Fill(-1);
        try
        {
            owner.batch?.Invoke(agent, *origin, new ReadOnlySpan<Vector>(points, (int)count), cutoff, answers);
            for (int i = 0; owner.batch == null && i < count; i++)
                distances[i] = owner.single(agent, *origin, points[i], cutoff);
        }
        catch (Exception exception)
        {
            answers.Fill(-1);
            Interlocked.CompareExchange(ref owner.caught, ExceptionDispatchInfo.Capture(exception), null);
        }
    }
}

/// <summary>Mono's compiler and IL2CPP know this attribute by its name alone.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type)
    {
        Type = type;
    }

    public Type Type { get; }
}
