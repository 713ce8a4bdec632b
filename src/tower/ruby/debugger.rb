# Breakpoints. On a terminal the debugger is lent the keyboard, and the turn's time-out waits.
# Anywhere else the breakpoint is skipped, with a hint.
module Blastgrid
  module Debugger
    ON_TERMINAL = ARGV.shift == "terminal"
    # The ways into the gems debug, byebug and pry.
    DOORS = [[Kernel, :debugger], [Kernel, :byebug], [Binding, :break], [Binding, :b], [Object, :pry]].freeze

    @watched = {}
    @hinted = {}

    class << self
      # For a debugger that is done when its call returns.
      def session(place)
        return yield if @streams
        return skip(place) unless borrow_terminal

        begin
          yield
        ensure
          return_terminal
        end
      end

      # These debuggers step on after their call returns, so they keep the terminal. A method of
      # ours round theirs would make them stop in the wrong place.
      def watch_doors
        DOORS.each do |owner, name|
          next if @watched[[owner, name]] || !Blastgrid.defines?(owner, name)

          @watched[[owner, name]] = true
          if ON_TERMINAL
            watch(owner.instance_method(name))
          else
            owner.send(:define_method, name) { |*| Debugger.skip(caller.first) }
          end
        end
      end

      def skip(place)
        line = place.sub(Engine::FOLDER, "").sub(/:in .*/, "")
        STDERR.puts "hint: the breakpoint at #{line} was skipped: a debugger needs a terminal for stdin and stdout" unless @hinted[line]
        @hinted[line] = true
        nil
      end

      private

      def watch(door)
        TracePoint.new(:call) { borrow_terminal unless @streams }.enable(target: door)
      rescue ArgumentError
        # It is not written in Ruby, so it cannot be traced.
        nil
      end

      def borrow_terminal
        return false unless ON_TERMINAL

        File.open("/dev/tty", "r+") do |terminal|
          Engine.exchange("debugger on")
          # Only the game's own process group may read the terminal.
          Process.setpgid(0, Process.getpgid(Process.ppid))
          @streams = [STDIN, STDOUT, STDERR].map { |stream| [stream, stream.dup] }
          STDIN.reopen(terminal.path, "r")
          [STDOUT, STDERR].each { |stream| stream.reopen(terminal).sync = true }
        end
        true
      rescue SystemCallError
        false
      end

      def return_terminal
        @streams.each do |stream, was|
          stream.reopen(was)
          was.close
        end
        @streams = nil
        Process.setpgid(0, 0)
        Engine.exchange("debugger off")
      end
    end

    module Irb
      def irb(*, **)
        Debugger.session(caller.first) { super }
      end
    end
  end
end
Binding.prepend(Blastgrid::Debugger::Irb)
