// A game that is built without DEBUG.
#undef DEBUG
using Beckon;

internal static class ReleaseBuild
{
    public static void StartDebugging(World world) => world.StartDebugging();
}
