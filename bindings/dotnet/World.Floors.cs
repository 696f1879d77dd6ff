// A world's tiles.
using System;

namespace Beckon;

public sealed unsafe partial class World
{
    /// <summary>A floor's tiles, as [x, y]; empty if it has none. The lowest floor is 0.</summary>
    public Tile[,] Map(int floor = 0)
    {
        BkFloorInfo info = default;
        bool found = Native.bk_world_floor(Handle, (uint)floor, &info, (nuint)sizeof(BkFloorInfo)) != 0;
        var map = found ? new Tile[info.width, info.height] : new Tile[0, 0];
        for (int i = 0; i < map.Length; i++)
            map[i % info.width, i / info.width] = (Tile)info.tiles[i];
        return Keep(map);
    }

    /// <summary>
    /// Adds a floor, or replaces the one at z, with its tiles row by row; with none it is bare. A game that finds its own
    /// ways gives a size of 0 by 0.
    /// </summary>
    public void SetFloor(double z, uint width, uint height, ReadOnlySpan<Tile> tiles = default)
    {
        fixed (Tile* first = &First(tiles))
            Check(Native.bk_world_set_floor(Handle, z, width, height, tiles.IsEmpty ? null : (byte*)first, (uint)tiles.Length));
    }

    /// <summary>Sets a rectangle of the floor at z. In the next step those who are built over step out.</summary>
    public void SetTiles(double z, uint x, uint y, uint width, uint height, ReadOnlySpan<Tile> tiles = default)
    {
        fixed (Tile* first = &First(tiles))
            Check(Native.bk_world_set_tiles(Handle, z, x, y, width, height, tiles.IsEmpty ? null : (byte*)first, (uint)tiles.Length));
    }
}
