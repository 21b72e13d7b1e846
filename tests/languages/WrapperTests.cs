// The parts of the C# wrapper that do more than pass a call on. It throws at a wrong result.
using System;
using System.Runtime.InteropServices;
using Wormcast;
using static Wormcast.Native;

static class WrapperTests
{
    static void Same<T>(T actual, T expected)
    {
        if (!Equals(actual, expected))
            throw new Exception($"{actual} is not {expected}");
    }

    static void Throws(Action attempt, int status, string words)
    {
        try
        {
            attempt();
        }
        catch (WormcastException error)
        {
            Same(error.Status, status);
            Same(error.Message.Contains(words), true);
            return;
        }
        throw new Exception($"nothing was thrown, where \"{words}\" was expected");
    }

    static WeakReference[] Forget(Terrain land)
    {
        var clones = new WeakReference[3000];
        for (int index = 0; index < clones.Length; index++)
        {
            var clone = land.Clone();
            clones[index] = new WeakReference(clone);
            Same(clone.MaterialCounts().Length, 3);
        }
        return clones;
    }

    static void Main()
    {
        var land = Terrain.New(200, 100);
        land.Fill(WcShape.Rectangle(new WcRect(0, 50, 200, 50)), WC_MATERIAL_DIRT);
        Same(Watcher.New().Changes(land)[0], land.Bounds);
        Same(land.CastRay(new WcPixel(10, 0), new WcPixel(10, 99)).free, new WcPixel(10, 49));
        Same(land.CarveDebris(WcShape.Circle(new WcPixel(9, 60), 0))[0].pixel, new WcPixel(9, 60));
        Same(Terrain.Read("", land.ToWcmap(), WcLoader.Default).Checksum(), land.Checksum());
        Same(Terrain.ReadImage(Image.New(1, 1, new byte[] { 0, 0, 0, 255 })).Warnings.Contains("no air"), true);

        var walker = WcWalker.Default;
        Same(walker.StandingPlaces(land, new WcRect(0, 0, 100, 100), new WcPixel(5, 9)).Length, 100);
        var bodies = new[] { WcBody.New(new WcRect(20, 41, 5, 9)), WcBody.New(new WcRect(30, 0, 5, 9)) };
        var steps = new WcStep[2];
        walker.StepAll(land, bodies, new[] { 1f, 0f }, steps);
        Same(steps[0].ground, WC_MATERIAL_DIRT);
        Same(bodies[0].Jump(2) && !bodies[1].Jump(2), true);
        bool arrives;
        Same(WcRouter.Default.Find(land, bodies[1], new WcPixel(150, 41), out arrives).Length > 1 && arrives, true);
        Same(Rope.Cast(land, bodies[1], new WcPixel(32, 99)).Points().Length, 2);

        var surface = Surface.New();
        Same(surface.Chains(surface.Update(land)[1])[0].Points[0], new WcVec(128, 50));
        land.Fill(WcShape.Rectangle(new WcRect(40, 10, 10, 40)), WC_MATERIAL_DIRT);
        var breaker = Breaker.New(WcAnchors.Default);
        breaker.Update(land);
        land.Carve(WcShape.Rectangle(new WcRect(0, 40, 100, 10)));
        var chunk = breaker.Update(land)[0];
        Same(Array.IndexOf(chunk.Terrain.ConvexParts(chunk.Terrain.Bounds, 1.5f)[0], new WcPixel(10, 30)) >= 0, true);
        Same(chunk.IsLostFrom(land) ? new WcVec() : chunk.ToMap(new WcVec(1, 2)), new WcVec(41, 12));
        chunk.Terrain.Carve(WcShape.Rectangle(new WcRect(0, 10, 10, 1)));
        Same(chunk.Split()[0].Mass().pixels, 100L);

        land.Fill(WcShape.Rectangle(new WcRect(150, 20, 50, 8)), WC_MATERIAL_ICE);
        breaker.Restart(land);
        land.Carve(WcShape.Rectangle(new WcRect(190, 20, 10, 8)));
        var riders = new[] { WcBody.New(new WcRect(160, 11, 5, 9)) };
        Same(breaker.Step(land, riders)[0].kind, WC_FALL_SPAWN);
        for (int tick = 0; tick < 100; tick++)
            breaker.Step(land, riders);
        Same(riders[0].area.y, 33);
        Same(land.Pierce(new WcPixel(120, 0), new WcPixel(120, 99), 25).stop, new WcPixel(120, 52));

        Throws(() => walker.StepAll(land, bodies, new float[1]), WC_ERROR_SHORT_BUFFER, "walks");
        Throws(() => land.WriteRgba(land.Bounds, new byte[4]), WC_ERROR_SHORT_BUFFER, "80000");
        Throws(() => Terrain.Open("nöne.png"), WC_ERROR_IO, "nöne.png");
        Throws(() => Terrain.Open(null), WC_ERROR_INVALID, "null");
        Throws(() => land.Stamp(null, new WcPixel(0, 0)), WC_ERROR_INVALID, "null");
        Throws(() => walker.StepAll(land, bodies, null), WC_ERROR_INVALID, "null");
        Same(land.LastRemoved(WC_MATERIAL_DIRT), 2L);

        // Only a blittable struct can be pinned.
        foreach (var type in typeof(WcBody).Assembly.GetExportedTypes())
        {
            if (type.IsValueType)
                GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            foreach (var field in type.GetFields())
                Same(field.FieldType == typeof(bool), false);
        }

        // The collector runs while forgotten handles are in use, and frees them all.
        var forgotten = Forget(land);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Same(Array.FindAll(forgotten, clone => clone.IsAlive).Length < 10, true);

#if NETCOREAPP
        Span<WcBody> crowd = stackalloc WcBody[] { bodies[0], WcBody.New(new WcRect(100, 41, 5, 9)) };
        walker.StepAll(land, crowd.Slice(1), stackalloc float[] { 1 });
        Same(crowd[1].area.x, 101);
        Span<byte> rgba = stackalloc byte[4];
        land.WriteRgba(new WcRect(0, 99, 1, 1), rgba);
        Same(rgba[3], (byte)255);
#endif

        var art = Image.New(1, 1, new byte[4]);
        art.Dispose();
        Throws(() => land.SetArt(art), WC_ERROR_INVALID, "disposed");
        land.Dispose();
        land.Dispose();
        Throws(() => land.Checksum(), WC_ERROR_INVALID, "null");
    }
}
