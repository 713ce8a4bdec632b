# The adapter's end of the line protocol. The rules are all on the other end.
require "json"
require "set"

module Blastgrid
  # Unwinds a script that is waiting for a turn when its floor has ended.
  class FloorOver < Exception; end

  module Engine
    # The script gets an empty stdin and a stdout that goes to the log, so it cannot disturb these.
    INPUT = STDIN.dup
    OUTPUT = STDOUT.dup
    STDIN.reopen(File::NULL)
    STDOUT.reopen(STDERR)
    OUTPUT.sync = STDOUT.sync = true

    FOLDER = File.join(Dir.pwd, "")
    LOCK = Mutex.new

    class << self
      # The line that opened this turn, or nil once the game is over.
      attr_reader :prompt

      # The board cannot change within a turn, so each question is sent once.
      def ask(*words)
        question = words.join(" ")
        LOCK.synchronize { @answers.fetch(question) { @answers[question] = exchange(question) } }
      end

      # Sends an action, if there is a turn to end, and waits for the next turn.
      def end_turn(action = nil)
        LOCK.synchronize do
          @prompt = exchange(@prompt && (action || [:pass]).join(" "))
          @answers = {}
          @units = {} if new_floor?
        end
      end

      def new_floor?
        @prompt.nil? || @prompt["turn"] == 1
      end

      def space(state)
        @answers["space #{state["x"]} #{state["y"]}"] = state
        RubyWarrior::Space.new(state["x"], state["y"])
      end

      # A unit is the same object for as long as its floor lasts.
      def unit(state)
        return unless state

        @units[state["id"]] ||= begin
          name = state["kind"].split("_").map(&:capitalize).join
          RubyWarrior::Units.const_get(name).new.tap { |unit| unit.instance_variable_set(:@blastgrid_id, state["id"]) }
        end
      end

      def unit_state(unit)
        id = unit.instance_variable_get(:@blastgrid_id)
        ask("unit", id || unit.class.name.split("::").last.gsub(/\B([A-Z])/, '_\1').downcase)
      end

      # Raises an error that starts at the script's own line.
      def refuse(error)
        error.set_backtrace(script_lines(caller))
        raise error
      end

      def refuse_if_locked(name)
        return unless @prompt["locked"].include?(name.to_s)

        refuse(NoMethodError.new("undefined method `#{name}': the warrior has not earned it yet", name))
      end

      def report(message, backtrace)
        first, *callers = script_lines(backtrace || []).uniq.first(6)
        lines = [[first, message].compact.join(": "), *callers.map { |line| "  from #{line}" }]
        text = lines.map { |line| line.dup.force_encoding("UTF-8").scrub.gsub(FOLDER, "")[0, 2000] }.join("\n")
        OUTPUT.write("error #{JSON.generate([text])[1..-2]}\n")
        exit!(1)
      end

      def exchange(line)
        OUTPUT.write("#{line}\n") if line
        answer = INPUT.gets
        answer && JSON.parse("[#{answer}]").first
      end

      private

      # The lines in the script's folder or, for a script that lives elsewhere, all but ours.
      def script_lines(backtrace)
        foreign = backtrace.reject { |line| line.start_with?("-e:", "<internal:") }
        own = foreign.select { |line| line.start_with?(FOLDER) }
        own.empty? ? foreign.reject { |line| line.include?("/rubygems/") } : own
      end
    end
  end
end
