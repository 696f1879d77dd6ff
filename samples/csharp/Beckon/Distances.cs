// Carries a game's DistanceFunction across to C, where no exception may pass.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Beckon
{
    internal sealed class Distances
    {
        // Ahead-of-time compilers can only pass a static method to C, so the instance travels as `user`.
        private static readonly BkDistanceFunction Callback = Measure;

        private readonly DistanceFunction function;
        private GCHandle self;
        private ExceptionDispatchInfo caught;

        public Distances(DistanceFunction function, ref BkWorldDef def)
        {
            this.function = function;
            self = GCHandle.Alloc(this, GCHandleType.Weak); // the World keeps it alive
            def.distance = Marshal.GetFunctionPointerForDelegate(Callback);
            def.user = GCHandle.ToIntPtr(self);
        }

        ~Distances()
        {
            self.Free();
        }

        /// <summary>Once C has returned: what the function threw. Those points counted as unreachable.</summary>
        public void ThrowWhatItCaught() => Interlocked.Exchange(ref caught, null)?.Throw();

#if ENABLE_IL2CPP
        [AOT.MonoPInvokeCallback(typeof(BkDistanceFunction))]
#endif
        private static void Measure(
            IntPtr user, ObjectId agent, ref Vector origin, IntPtr points, uint count, double cutoff, IntPtr distances)
        {
            var owner = (Distances)GCHandle.FromIntPtr(user).Target;
            for (int i = 0; i < count; i++)
            {
                var point = new Vector(Read(points, 3 * i), Read(points, 3 * i + 1), Read(points, 3 * i + 2));
                double distance = -1;
                try
                {
                    distance = owner.function(agent, origin, point, cutoff);
                }
                catch (Exception exception)
                {
                    Interlocked.CompareExchange(ref owner.caught, ExceptionDispatchInfo.Capture(exception), null);
                }
                Marshal.WriteInt64(distances, i * sizeof(double), BitConverter.DoubleToInt64Bits(distance));
            }
        }

        private static double Read(IntPtr numbers, int index) =>
            BitConverter.Int64BitsToDouble(Marshal.ReadInt64(numbers, index * sizeof(double)));
    }
}
