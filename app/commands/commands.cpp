#include "app/commands/commands.hpp"

namespace swingmap::commands {

std::span<const Command> all_commands() {
  static const std::vector<Command> list{
      {"render", "Compute a map, poster or movie, with no display",
       "A .png, .jpg, .tif, .svg or .pdf picture, .npy numbers, an .html page, or a .mp4, .webm, "
       ".gif or .avi "
       "movie",
       "  swingmap render -o map.png --size 1024x1024 --time 6 --supersample 2\n"
       "  swingmap render -o flips.png --model compound --map flip --time 100 --show-axes\n"
       "  swingmap render -o zoom.npy --center 2.2,2.6 --width 1e-6 --precision double\n"
       "  swingmap render -o deep.png --center 2.2,2.6 --width 1e-30 --until-detail\n"
       "  swingmap render -o cube.png --model triple --volume 128 --time 5 --size 800x800\n"
       "  swingmap render map.png -o same-view.jpg --palette ember\n"
       "  swingmap render -o place.html --palette opal --fade 1\n"
       "  swingmap render -o poster.tif --size 32768x32768 --time 6 --work poster-work\n"
       "  swingmap render -o unfold.mp4 --size 1280x720 --width 11 --time 8\n"
       "  swingmap render -o zoom.mp4 --center 2.2,2.6 --sweep width=6:1e-30 --until-detail\n"
       "  swingmap render -o flight.webm first.png --to second.png --duration 20\n"
       "  swingmap render -o gravity.png --sweep g=5:15 --time 3   (gravity-0001.png, ...)\n",
       render},
      {"trace", "Follow the pendulum at the view's centre",
       "A .csv table (- prints it), .png, .svg or .pdf plots, or a .mp4, .webm, .gif or .avi movie",
       "  swingmap trace -o swing.csv --center 120deg,-10deg --time 20\n"
       "  swingmap trace -o - --model compound --set theta1=pi/2 --set b=0.1 --samples 11\n"
       "  swingmap trace -o damped.avi --model simple --set b=0.05 --set omega1=3 --time 20\n",
       trace},
      {"islands", "Find the stable periodic orbits in the view", "A .csv table, or - to print it",
       "  swingmap islands -o islands.csv --model compound --set g=9.8 --size 1024x1024\n"
       "  swingmap islands -o - --model compound --set g=9.8 --near 2.5,0.25\n",
       islands},
      {"section", "Take a Poincaré section, or draw a bifurcation diagram",
       "A .csv table (- prints it), or a .png, .svg or .pdf plot",
       "  swingmap section -o rings.pdf --energy -15\n"
       "  swingmap section -o - --cross theta1=0 --center 1,1 --size 1x1 --time 20\n"
       "  swingmap section -o tree.png --model simple --set b=0.5 --sweep drive=5:15\n",
       section},
      {"spectrum", "Find every Lyapunov exponent of the pendulum at the view's centre",
       "A .csv table (- prints it), or a .png, .svg or .pdf plot",
       "  swingmap spectrum -o - --center 2,2.5 --time 2000\n", spectrum},
      {"shares", "Measure how much of a view is chaotic, or lies in each basin",
       "A .csv table (- prints it), or a .png, .svg or .pdf plot",
       "  swingmap shares -o - --energy -15\n"
       "  swingmap shares -o boundary.svg --map flip --time 10\n",
       shares},
      {"fit", "Fit a model to a recording of a real pendulum",
       "A .toml scene, a .csv table (- prints it), or a .png, .svg or .pdf plot",
       "  swingmap fit swing.csv -o mine.toml --set l1=0.2 --set l2=0.15 --free l1,l2,m2\n"
       "  swingmap fit joints.txt guess.toml -o - --rate 400 --columns x0,y0,x1,y1,x2,y2\n",
       fit},
      {"modes", "List the natural frequencies and mode shapes of a system",
       "A .csv table, or - to print it",
       "  swingmap modes -o - --model triple\n"
       "  swingmap modes -o - --model chain --set masses=1,1 --set springs=1,1,1\n",
       modes},
      {"bands", "Find the band gaps of a repeating cell of masses",
       "A .csv table of gaps (- prints it), or a .png, .svg or .pdf dispersion plot",
       "  swingmap bands -o - --model chain --set masses=1,3 --set springs=100,100\n"
       "  swingmap bands -o bands.png --model lattice --set masses=1,4,4,1 --set cell_rows=2\n",
       bands},
      {"response", "Give a chain's steady amplitudes against the frequency of its drive",
       "A .csv table (- prints it), or a .png, .svg or .pdf plot",
       "  swingmap response -o response.png --model chain --set dampers=0.5,0.5,0.5\n", response},
  };
  return list;
}

}  // namespace swingmap::commands
