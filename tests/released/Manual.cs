// Follows the second release's manual. It never changes. Run it in the checkout's root.
// It is compiled without unsafe code, which the manual says that a user does not need.
using System;
using System.IO;
using Wormcast;

static class Manual
{
    const string Map = "crates/released/tests/samples/thirds.png";

    static void Holds(bool claim, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
    {
        if (!claim)
            throw new Exception($"line {line} does not hold");
    }

    static bool Throws(Action attempt)
    {
        try
        {
            attempt();
            return false;
        }
        catch (WormcastException error)
        {
            return error.Message.Length > 0;
        }
    }

    static WcShape Box(int x, int y, int width, int height) => WcShape.Rectangle(new WcRect(x, y, width, height));

    // Air, over dirt from row 50 down.
    static Wormcast.Terrain Field()
    {
        var land = Terrain.New(200, 100);
        land.Fill(Box(0, 50, 200, 50), Native.WC_MATERIAL_DIRT);
        return land;
    }

    // All that the section on C# spells out.
    static void TheExample()
    {
        using (var land = Terrain.Open(Map))
            land.Carve(WcShape.Circle(new WcPixel(300, 100), 24));

        Holds(Throws(() => Terrain.Open("missing.png")));
        Holds(Native.wc_simulation_version() >= 2 && Native.wc_walker_default().climb > 0);
    }

    // The rest follows the table "In C, and so in Lua and C#", and the guide's calls by its first row.
    static void Loading()
    {
        var loader = WcLoader.Default;
        loader.rule = Native.WC_RULE_COLOURS;
        var file = File.ReadAllBytes(Map);
        using (var image = Image.Read(file))
        using (var opened = Terrain.Open(Map, loader))
        using (var read = Terrain.Read("thirds.png", file, loader))
        using (var decoded = Terrain.ReadImage(image, loader))
        using (var saved = Terrain.Read("", opened.ToWcmap()))
        {
            foreach (var land in new[] { opened, read, decoded, saved })
                Holds(land.MaterialAt(new WcPixel(20, 4)) == Native.WC_MATERIAL_ROCK);
        }
        loader.memory_limit = 10;
        Holds(Throws(() => Terrain.Open(Map, loader)));
    }

    static void Edits()
    {
        using (var land = Field())
        using (var fresh = land.Clone())
        using (var crater = Stamp.Crater(20))
        using (var girder = Image.New(1, 1, new byte[] { 9, 9, 9, 255 }))
        using (var doubled = girder.Posed(0, new WcVec(2, 1)))
        {
            Holds(land.Carve(WcShape.Capsule(new WcPixel(20, 70), new WcPixel(29, 70), 1)).removed == 32);
            Holds(land.Carve(WcShape.Polygon(new WcPixel(0, 60), new WcPixel(2, 60), new WcPixel(2, 63), new WcPixel(0, 63))).removed == 6);
            land.Restore(Box(0, 0, 200, 100), fresh);
            Holds(land.Checksum() == fresh.Checksum());

            var cut = WcCut.Default;
            cut.shadowed = true;
            land.SetMaterials(new WcRect(105, 75, 1, 1), new[] { (byte)Native.WC_MATERIAL_ROCK });
            land.Stamp(crater, new WcPixel(100, 75), cut);
            Holds(!land.IsSolid(new WcPixel(90, 75)) && land.IsSolid(new WcPixel(110, 75)));
            Holds(land.RemoveIslands(land.PlaceImage(doubled, new WcPixel(9, 9), Native.WC_MATERIAL_ICE).bounds, 9).removed == 2);

            var hard = land.Spec(Native.WC_MATERIAL_DIRT);
            hard.hardness = 80;
            land.Define(Native.WC_MATERIAL_DIRT, hard);
            cut.strength = 20;
            Holds(land.Carve(Box(0, 0, 200, 100), cut).removed == 0);
            fresh.ApplyPatch(land.PatchSince(fresh));
            Holds(land.Checksum() == fresh.Checksum());
        }
    }

    static void Queries()
    {
        using (var land = Field())
        {
            WcPixel sky = new WcPixel(9, 0), deep = new WcPixel(9, 59);
            var cast = land.CastRay(sky, deep, Native.WC_LAYER_SHOTS);
            Holds(cast.hit && cast.pixel.y == 50 && land.Normal(cast.pixel, 4).y == -1);
            Holds(land.Overlaps(new WcRect(9, 45, 5, 9)) && land.NearestFree(new WcRect(9, 45, 5, 9), 20).Value.y == 41);
            Holds(land.Sweep(new WcRect(9, 0, 5, 9), new WcPixel(0, 99)).area.y == 41);
            Holds(Math.Round(land.GroundBetween(sky, deep)) == 10 && land.Exposure(sky, new WcRect(20, 20, 5, 9)) == 1);
        }
    }

    static void Movers()
    {
        using (var land = Field())
        {
            var walker = WcWalker.Default;
            var worms = new[] { WcBody.New(new WcRect(20, 41, 5, 9)), WcBody.New(new WcRect(98, 41, 5, 9)) };
            worms[1].velocity.y += -2;
            walker.StepAll(land, worms, new[] { 1f, 0f });
            Holds(!walker.Step(land, ref worms[0], 1).inside && worms[0].area.x == 22 && worms[1].area.y < 41);

            var flight = WcFlight.Default;
            flight.bounce = Native.WC_BOUNCE_STOP;
            var shells = new[] { WcShell.New(new WcPixel(24, 0), new WcVec(0, 99)) };
            var copy = shells[0];
            var impacts = new WcImpact[1];
            flight.StepAll(land, shells, impacts);
            Holds(impacts[0].hit && flight.Step(land, ref copy, worms[0].area).target == 0);
            copy.SetPosition(new WcVec(60.5f, 52.5f));
            Holds(copy.MoveFree(land, 9) && worms[0].Resize(land, 5, 5));

            land.Fill(Box(0, 0, 200, 3), Native.WC_MATERIAL_ROCK);
            using (var rope = Rope.Cast(land, worms[1], new WcPixel(100, 0)))
            {
                rope.Wind(0.5f);
                rope.Step(land, walker, ref worms[1], 0.03f);
                Holds(rope.Holds && rope.Points().Length == 2);
            }

            var router = WcRouter.Default;
            var goal = walker.StandingPlaces(land, new WcRect(150, 0, 1, 100), new WcPixel(5, 9))[0];
            bool arrives;
            Holds(router.Find(land, worms[1], goal, out arrives).Length > 1 && arrives);
            using (var follower = Follower.New(goal))
            {
                WcInput input;
                while ((input = follower.Input(router, land, worms[1])).progress == Native.WC_PROGRESS_UNDERWAY)
                    router.Apply(land, ref worms[1], input);
                Holds(input.progress == Native.WC_PROGRESS_ARRIVED);
            }
        }
    }

    static void FlowAndDrawing()
    {
        using (var land = Terrain.Generate(320, 200, Native.WC_STYLE_LAKES, 7))
        using (var watcher = Watcher.New())
        {
            var picture = new byte[320 * 200 * 4];
            land.UpdateRgba(watcher.Changes(land)[0], picture);
            Holds(picture[picture.Length - 1] == 255);
            Holds(land.Pour(Box(9, 0, 1, 1)) == 1 && land.WaterIn(new WcRect(9, 0, 1, 1)) == 1 && land.Drain(Box(9, 0, 1, 1)) == 1);
            land.Fill(Box(9, 0, 1, 1), Native.WC_MATERIAL_DIRT);
            land.Paint(Box(9, 0, 1, 1), new WcColour(7, 8, 9, 255));
            land.WriteRgba(new WcRect(9, 0, 1, 1), picture);
            Holds(picture[0] == 7);
            land.Loosen(Box(9, 0, 1, 1));
            while (!land.Flow(new WcRect(7, 5, 5, 9)).at_rest) { }
            land.WriteMaterials(new WcRect(9, 4, 1, 1), picture);
            Holds(picture[0] == Native.WC_MATERIAL_SAND);
        }
    }

    static void SurfacesAndChunks()
    {
        var anchors = WcAnchors.Default;
        anchors.min_pixels = 100;
        using (var land = Field())
        using (var surface = Surface.New())
        using (var breaker = Breaker.New(anchors))
        {
            Holds(surface.Chains(surface.Update(land)[0])[0].Points.Length >= 2);
            land.Fill(Box(40, 10, 10, 40), Native.WC_MATERIAL_DIRT);
            breaker.Update(land);
            land.Carve(Box(0, 40, 100, 10));
            using (var chunk = breaker.Update(land)[0])
            {
                Holds(chunk.Terrain.ConvexParts(chunk.Terrain.Bounds, 1.5f)[0].Length == 4 && chunk.Angle == 0);
                chunk.Terrain.Carve(Box(0, 10, 10, 1));
                using (var part = chunk.Split()[0])
                {
                    while (!land.Settle(chunk) && !chunk.IsLostFrom(land))
                        chunk.Corner.y += 1;
                    Holds(land.IsSolid(new WcPixel(45, 45)) && part.Mass().pixels == 100 && land.PlaceChunk(part).added == 100);
                }
            }
        }
    }

    static void Main()
    {
        TheExample();
        Loading();
        Edits();
        Queries();
        Movers();
        FlowAndDrawing();
        SurfacesAndChunks();
    }
}
